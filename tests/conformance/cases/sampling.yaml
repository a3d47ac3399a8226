# A sample says whether it was interpolated, extrapolated or held, and by what margin.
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
  - fan.sample: {feed: main, time_us: 0, gives: null}
  - game.play: {seconds: [0, 1], rate: 20}
  - fan.await: {feeds: {main: {count: 61}}, cameras: [main], round_trip_ms: {above: 19}}
  - fan.expect_frames: {feed: main, steps: [0, 60], shot: {entity: car, offset: [0, 5, -10]}}
  - fan.sample:
      feed: main
      time_us: 505000
      gives:
        method: interpolated
        time_us: 505000
        margin_us: 495000
        tick: 30
        exact_tick: 30.3
        epoch: 1
        state: live
        cut: false
        subject: "1"
        fov: 60
        position: [5.05, 5, -10]
        rotation: [0.229753, 0, 0, 0.973249]
        entities: [{id: "1", name: car, position: [5.05, 0, 0], rotation: [0, 1, 0, 1]}]
  - fan.sample:
      feed: main
      time_us: 1040000
      gives: {method: extrapolated, margin_us: -40000, exact_tick: 62.4, position: [10.4, 5, -10]}
  - fan.sample:
      feed: main
      time_us: 3000000
      gives: {method: held, time_us: {about: 1100000}, margin_us: -2000000, position: [11, 5, -10]}
  - fan.sample:
      feed: main
      time_us: -50000
      gives: {method: held, time_us: 0, margin_us: 1050000, position: [0, 5, -10]}
  - fan.sample: {feed: main, gives: {tick: 60, position: [10, 5, -10]}}
  - fan.sample: {feed: nope, gives: null}
