# In a replay, time on air goes on while the pose and the entities show the past.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["car"], follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
network: {delay: 0.01, jitter: 0.01}
steps:
  - fan.open: {role: operator}
  - fan.subscribe: {feed: program, entities: true}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 2], rate: 20}
  - fan.await: {feeds: {program: {count: 121}}}
  - fan.replay: {from_us: 500000, to_us: 1500000, speed: 0.5, label: replay}
  - fan.flush
  - game.play: {seconds: [2.05, 2.5], rate: 20}
  - fan.await: {feeds: {program: {count: 151}}, replies: {replay: {kind: done, tick: 121}}}
  - fan.stop_replay
  - fan.flush
  - game.play: {seconds: [2.55, 3], rate: 20}
  - fan.await: {feeds: {program: {count: 181, cuts: [{tick: 121}, {tick: 151}]}}}
  - fan.sample:
      feed: program
      time_us: 2010000
      gives: {replay_time_us: null, entities: [{position: [20, 0, 0]}]}
  - fan.sample:
      feed: program
      time_us: 2225000
      # Where the game draws the car now is of no account.
      anchor: {id: "1", position: [22.25, 0, 0]}
      gives:
        cut: true
        time_us: 2225000
        replay_time_us: {about: 604167}
        position: [{about: 6}, 5, -10]  # a replayed camera looks ahead
        entities: [{position: [6.0417, 0, 0]}]
  - fan.sample:
      feed: program
      time_us: 2755000
      gives: {cut: true, replay_time_us: null, entities: [{position: [27.55, 0, 0]}]}
