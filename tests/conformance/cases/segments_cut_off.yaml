# A spectator whose link breaks loses no frame of segments, though the session ends meanwhile.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
network: {delay: 0.005, jitter: 0.005}
steps:
  - fan.open: {role: spectator, segments: true}
  - fan.subscribe: {feed: main, label: feed}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 2], rate: 10}
  - fan.await: {feeds: {main: {count: 120}}}
  - fan.cut
  - game.play: {seconds: [2.1, 4], rate: 10}
  - fan.mend
  - fan.await: {state: connected, feeds: {main: {count: 240}}}
  - fan.cut
  - game.play: {seconds: [4.1, 5.5], rate: 10}
  - game.end
  - game.await: {state: ended}
  - fan.mend
  - fan.await: {state: ended, code: session_ended, replies: {feed: {kind: done}}, feeds: {main: {cuts: []}}}
  - fan.expect_frames: {feed: main, steps: [0, 330], shot: {entity: car, offset: [0, 5, -10]}}
