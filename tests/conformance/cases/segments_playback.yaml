# A spectator of segments pauses and loses nothing. It goes back, and to live again, each with a cut.
config: |
  reconnect_grace = 600
  replay_window = 60
  cameras = [{ name = "main", follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
steps:
  - fan.open: {role: spectator, segments: true}
  - fan.subscribe: {feed: main, entities: true}
  - fan.flush
  - other.open: {role: spectator, segments: true}
  - other.subscribe: {feed: main, entities: true}
  - other.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 2], rate: 5}
  - fan.await: {feeds: {main: {count: 120}}}
  - fan.pause_playback: {paused: true}
  - game.play: {seconds: [2.2, 6], rate: 5}
  - other.await: {feeds: {main: {count: 360}}}
  - fan.expect: {state: connected, feeds: {main: {count: 120}}}
  - fan.pause_playback: {paused: false}
  - fan.await: {feeds: {main: {count: 360, cuts: []}}}
  - fan.expect_frames: {feed: main, steps: [0, 359], shot: {entity: car, offset: [0, 5, -10]}}

  # Live is two segments from the end. While paused, it shows the first frame that it goes back to.
  - fan.pause_playback: {paused: true}
  - fan.play_from: {seconds_ago: 2}
  - fan.await: {feeds: {main: {count: 361, cuts: [{tick: 120}]}}}
  - fan.sample:
      feed: main
      time_us: 2000000
      gives: {position: [20, 5, -10], entities: [{name: car, position: [20, 0, 0]}]}
  - fan.pause_playback: {paused: false}
  - fan.await: {feeds: {main: {count: 600, newest: {tick: 359}}}}
  - fan.play_from: {seconds_ago: 0}
  - fan.await: {feeds: {main: {count: 720, cuts: [{tick: 120}, {tick: 240}]}}}
