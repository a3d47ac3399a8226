# Sampling stays in the old epoch until the client's clock jumps too, and then cuts once.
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
  - game.play: {seconds: [5000, 5001], rate: 20}
  - game.start_epoch: {label: epoch}
  - game.play: {seconds: [0, 0.5], rate: 20}
  - game.await: {replies: {epoch: {kind: done}}}
  - fan.await: {feeds: {main: {count: 92, cuts: [{epoch: 2, time_us: 0}]}}}
  - fan.sample:
      feed: main
      time_us: 5000955000
      gives: {epoch: 1, position: [50009.55, 5, -10], entities: [{position: [50009.55, 0, 0]}]}
  - fan.sample:
      feed: main
      time_us: 5001010000
      gives:
        epoch: 1
        method: extrapolated
        cut: false
        position: [50010.1, 5, -10]
        entities: [{position: [50010, 0, 0]}]
  - fan.sample:
      feed: main
      time_us: 55000
      gives: {epoch: 2, cut: true, position: [0.55, 5, -10], entities: [{position: [0.55, 0, 0]}]}
  - fan.sample: {feed: main, time_us: 62000, gives: {epoch: 2, cut: false}}
