# A replay comes through segments as on the stream, with its cuts, its entities and its game data.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["car"], follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
key_every: 5
steps:
  - fan.open: {role: spectator, segments: true}
  - fan.subscribe: &all {feed: program, entities: true, game_data: true}
  - fan.flush
  - desk.open: {role: operator}
  - desk.subscribe: *all
  - desk.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 1.7], rate: 10}
  - desk.await: {feeds: {program: {count: 103}}}
  - desk.replay: {from_us: 600000, to_us: 1500000, speed: 0.5}
  - desk.flush
  - game.play: {seconds: [1.8, 2.2], rate: 10}
  - desk.await: {feeds: {program: {count: 133}}}
  - desk.stop_replay
  - desk.flush
  - game.play: {seconds: [2.3, 2.5], rate: 10}
  - game.end
  - desk.await: {state: ended}
  - fan.await: {state: ended, feeds: {program: {count: 151, cuts: [{tick: 103}, {tick: 133}]}}}
  - fan.expect_same: {like: desk, feed: program, samples_us: [1650000, 1925000, 2100000, 2400000]}
  - fan.sample:
      feed: program
      time_us: 1925000
      gives: {replay_time_us: {about: 704167}, entities: [{position: [7.0417, 0, 0]}]}
