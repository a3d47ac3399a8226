# Segments refuse plainly what they cannot do, and the feed plays on.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
steps:
  - crew.open: {role: crew, segments: true}
  - crew.await: {state: failed, reason: {contains: segments are for spectators}}
  - fan.open: {role: spectator, segments: true}
  - fan.subscribe: {feed: main}
  - fan.open_camera: {name: mine, toml: "orbit = {}", label: camera}
  - fan.await: {replies: {camera: {kind: error, message: {contains: no private cameras}}}}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 2], rate: 5}
  - fan.await: {state: connected, feeds: {main: {count: 120}}}
