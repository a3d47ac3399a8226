# Each triangle keeps what it blocks, in a level of several parts, and volumes stop a camera.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["car"], follow = {} }]
entities:
  car: {id: "1"}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: main, level: true}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  # A watcher gets all but those that block only the camera.
  - game.lay_floor: {triangles: 9000, corner: [100, -5, 0], blocks: [both, sight, camera]}
  - game.play: {seconds: [0, 0.5], rate: 10}
  - fan.await: {level: as sent, feeds: {main: {newest: {position: [0, 5, -10]}}}}
  - game.set_level:
      label: flat
      vertices: []
      triangles: []
      details: {keep_out: [[[0, 0, 0], [1, 0, 1]]]}
  - game.await: {replies: {flat: {kind: error, message: {contains: keep_out}}}}
  # The camera would be 10 m behind the car, but each kind of volume keeps it nearer.
  - game.set_level:
      vertices: []
      triangles: []
      details: {keep_in: [[[50, 50, 50], [-50, -50, -6]]]}
  - game.play: {seconds: [0.6, 3], rate: 10}
  - fan.await: {feeds: {main: {newest: {time_us: 3000000, position: [0, {above: 0}, {above: -6}]}}}}
  - game.set_level:
      vertices: []
      triangles: []
      details: {keep_out: [[[-500, -500, -500], [500, 500, -4]]]}
  - game.play: {seconds: [3.1, 6], rate: 10}
  - fan.await: {feeds: {main: {newest: {time_us: 6000000, position: [0, {above: 0}, {above: -4}]}}}}
  # A new server is told of the volume again, where an origin shift has left it.
  - game.shift_origin: {time_us: 6100000, offset: [0, 0, 1000]}
  - game.play: {seconds: [6.1, 6.2], rate: 10}
  - game.flush
  - game.cut
  - fan.cut
  - server.restart
  - fan.mend
  - fan.flush
  - game.mend
  - game.flush
  - game.play: {seconds: [6.3, 9], rate: 10}
  - fan.await: {feeds: {main: {newest: {time_us: 9000000, position: [0, {above: 0}, {above: 996}]}}}}
