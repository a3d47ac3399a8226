# Frames say who chooses an output's shots.
config: |
  cameras = [{ name = "main", follow = {} }, { name = "side", follow.yaw = 90 }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
network: {delay: 0.01, jitter: 0.01}
steps:
  - fan.open: {role: operator}
  - fan.subscribe: {feed: program}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - fan.subscribe: {feed: main}
  - fan.flush
  - game.play: {seconds: [0, 0.1]}
  - fan.await: {feeds: {program: {count: 7, newest: {control: rules}}, main: {count: 7}}}
  - fan.expect: {feeds: {main: {newest: {control: null}}}}
  - fan.hold
  - fan.flush
  - game.play: {seconds: [0.2, 0.2]}
  - fan.await: {feeds: {program: {count: 13, newest: {control: held}}}}
  - fan.release
  - fan.flush
  - game.play: {seconds: [0.3, 0.3]}
  - fan.await: {feeds: {program: {count: 19, newest: {control: rules}}}}
  - fan.take: {camera: side, duration: 1}
  - fan.flush
  - game.play: {seconds: [0.4, 0.4]}
  - fan.await: {feeds: {program: {count: 25, cuts: [], newest: {control: taken, camera: side}}}}
  - fan.set_director: {enabled: true}
  - fan.flush
  - game.play: {seconds: [0.5, 0.5]}
  - fan.await: {feeds: {program: {count: 31, newest: {control: director}}}}
