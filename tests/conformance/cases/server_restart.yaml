# Clients bring a server that has forgotten them back to where it was, without their mistakes.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["car"], follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
  flag: {id: "2", start: [0, 0, 50]}
network: {delay: 0.01, jitter: 0.01}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: main, entities: true}
  - fan.open_camera: {name: mine, toml: follow.distance = 4, copy_of: added}
  - fan.retarget: {camera: mine, names: [flag], label: target}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.put_camera: {toml: "name = 'added'\nfollow.height = 9", label: added}
  # A wall, 3 m behind the car.
  - game.set_level: {vertices: [-900, -9, -3, 900, -9, -3, 0, 900, -3], triangles: [0, 1, 2]}
  - game.spawn
  - game.play: {seconds: [0, 0.1]}
  - fan.await: {feeds: {mine: {count: 7}}, replies: {target: {kind: done}}}
  - fan.open_camera: {name: mine, toml: follow.distanse = 5, label: typo}
  - fan.flush
  - game.set_config: {toml: dealy = 1, label: typo}
  - game.play: {seconds: [0.1167, 0.2], names: [car]}
  - game.flush
  - game.await: {replies: {added: {kind: done}, typo: {kind: error}}}
  - fan.await: {feeds: {main: {count: 13}, mine: {count: 13}}, replies: {typo: {kind: error}}}
  - game.cut
  - fan.cut
  - server.restart
  - fan.mend
  - fan.flush
  - game.mend
  - game.flush
  - game.play: {seconds: [0.2167, 0.5], names: [car]}
  - fan.await:
      cameras: [main, added]
      feeds:
        main: {cuts: [{tick: 0}], newest: {time_us: 500000, position: [5, {above: 0}, {above: -3}]}}
        mine: {cuts: [{tick: 0}], newest: {time_us: 500000, position: [0, 9, 46]}}
  - fan.sample:
      feed: main
      time_us: 305000
      gives: {entities: [{name: car, position: [3.05, 0, 0]}, {name: flag, position: [0, 0, 50]}]}
