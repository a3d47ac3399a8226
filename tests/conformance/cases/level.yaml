# A level of several parts reaches a watcher whole, far from the origin too, until it is removed.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["car"], follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: main, level: true}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.lay_floor: {triangles: 9000, corner: [1000000, -5, 0.25]}
  - game.play: {seconds: [0, 0.5], rate: 10}
  - fan.await: {level: as sent}
  - game.set_level: {vertices: [], triangles: []}
  - game.play: {seconds: [0.6, 1], rate: 10}
  - fan.await: {level: null}
