# The origin moves between two ticks. That is no motion and no cut.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["car"], follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
network: {delay: 0.01, jitter: 0.01}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: main, entities: true}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 0.4833]}
  - game.shift_origin: {time_us: 490000, offset: [-20, 0, 0]}
  - game.play: {seconds: [0.5, 1]}
  - fan.await: {feeds: {main: {count: 61, cuts: []}}}
  - fan.sample:
      feed: main
      time_us: 489000
      gives: {position: [4.89, 5, -10], entities: [{position: [4.89, 0, 0]}]}
  - fan.sample:
      feed: main
      time_us: 491000
      gives: {position: [-15.09, 5, -10], entities: [{position: [-15.09, 0, 0]}]}
  - fan.draw:
      seconds: [0, 1]
      judges: [{feed: main, shots: [{entity: car, offset: [0, 5, -10]}]}]
