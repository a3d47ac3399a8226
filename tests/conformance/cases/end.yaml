# Every frame arrives before the end, and the end is final.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["car"], follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
network: {delay: 0.03, jitter: 0.03, stall: 0.2, stall_every: 0.7}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: main}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 2]}
  - game.end: {label: end}
  - game.flush
  - game.await: {state: ended, replies: {end: {kind: done}}}
  - fan.await: {state: ended, code: session_ended}
  - fan.expect_frames: {feed: main, steps: [0, 120], shot: {entity: car, offset: [0, 5, -10]}}
  - fan.sample: {feed: main, time_us: 1995000, gives: {position: [19.95, 5, -10]}}
  - fan.subscribe: {feed: program, label: late}
  - fan.expect: {state: ended, replies: {late: {kind: error}}}
