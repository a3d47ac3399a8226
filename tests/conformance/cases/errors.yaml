# A command that cannot be applied gets an error with its cause, and the link stays up.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["car"], follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
network: {delay: 0.01, jitter: 0.01}
steps:
  - fan.open: {role: operator}
  - fan.subscribe: {feed: main}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.flush
  - fan.subscribe: {feed: nope, label: feed}
  - fan.take: {camera: nope, label: take}
  - fan.put_camera: {toml: "name = 'b'\nchase.distance = -1", label: range}
  - fan.flush
  - game.set_config: {toml: "dealy = 1", label: typo}
  - game.set_level: {vertices: [0, 0, 0], triangles: [0, 0, 7], label: level}
  - game.play: {seconds: [0, 0.2]}
  - game.await:
      state: connected
      replies:
        typo: {kind: error, message: {contains: 'did you mean "delay"'}}
        level: {kind: error, message: {contains: vertex 7}}
  - fan.await:
      state: connected
      feeds: {main: {count: 13}}
      replies:
        feed: {kind: error, message: {contains: nope}}
        take: {kind: error, message: {contains: nope}}
        range: {kind: error, key: {contains: chase.distance}}
