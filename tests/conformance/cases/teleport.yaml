# A teleport between two ticks is one cut. Nothing is drawn between its two sides.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["car"], follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0], jumps: [{at: 0.49, by: [1, 0, 0]}]}
network: {delay: 0.03, jitter: 0.03, stall: 0.2, stall_every: 0.7}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: main, entities: true}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 1]}
  - fan.await: {feeds: {main: {count: 61, cuts: [{time_us: 500000}]}}}
  - fan.sample:
      feed: main
      time_us: 495000
      gives:
        method: extrapolated
        cut: false
        position: [4.95, 5, -10]
        entities: [{position: [4.8333, 0, 0]}]
  - fan.sample:
      feed: main
      time_us: 505000
      gives: {cut: true, position: [6.05, 5, -10], entities: [{position: [6.05, 0, 0]}]}
  - fan.sample: {feed: main, time_us: 512000, gives: {cut: false}}
  - game.despawn: {id: "1"}
  - game.snapshot: {time_us: 1100000, transforms: []}
  - fan.await: {feeds: {main: {count: 67}}}
  - fan.sample: {feed: main, time_us: 1050000, gives: {entities: []}}
