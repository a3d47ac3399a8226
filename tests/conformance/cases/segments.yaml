# A spectator that waits on segments gets what the stream has, from the first frame to the last:
# cuts, an epoch, entities, events, the level and game data. So does one in other axes.
config: |
  reconnect_grace = 600
  cameras = [
    { name = "main", targets.names = ["car"], follow = {} },
    { name = "side", targets.names = ["car"], follow.yaw = 90 },
  ]
entities:
  car: {id: "1", start: [1000, 0, 0], circle: {radius: 20, speed: 30}, aim: [0, 0.6, 0, 0.8]}
  "Zoë 車": {id: "18446744073709551615", height: 1.7, velocity: [1.234567, 0, -4], rotation: [0.6, 0, 0, -0.8]}
key_every: 4
network: {delay: 0.005, jitter: 0.005}
steps:
  - fan.open: {role: spectator, segments: true}
  - fan.subscribe: &all {feed: program, entities: true, events: true, level: true, game_data: true, label: feed}
  - other.open: {role: spectator, segments: true, axes: unreal}
  - other.subscribe: {<<: *all, max_rate: 5, batch: 0.5, packed: true}  # segments ignore these
  - stream.open: {role: spectator}
  - stream.subscribe: *all
  - other_stream.open: {role: spectator, axes: unreal}
  - other_stream.subscribe: *all
  - desk.open: {role: operator}
  - fan.flush
  - other.flush
  - stream.flush
  - other_stream.flush
  - desk.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.lay_floor: {triangles: 20, corner: [1000, -5, 0.25]}
  - game.event: {time_us: 50300000, kind: lap, subject: "1"}
  - game.play: {seconds: [50, 50.5], rate: 10}
  - stream.await: {feeds: {program: {count: 31}}}
  - desk.take: {camera: side}
  - desk.flush
  - game.play: {seconds: [50.6, 51.5], rate: 10}
  - game.start_epoch: {epoch_label: second}
  - game.play: {seconds: [0, 0.5], rate: 10}
  - game.end
  - stream.await: {state: ended}
  - other_stream.await: {state: ended}
  - fan.await: {state: ended}
  - other.await: {state: ended}
  - fan.expect:
      code: session_ended
      replies: {feed: {kind: done}}
      cameras: [main, side]
      level: as sent
      events: [{time_us: 50300000, kind: lap, subject: "1"}]
      feeds: {program: {count: 122, cuts: [{tick: 31, camera: side}, {epoch: 2, time_us: 0}]}}
  - fan.expect_same: &same
      like: stream
      feed: program
      samples_us: [50000000, 50325000, 50990000, 51000000, 51450000, 0, 255000, 500000]
  - other.expect_same: {<<: *same, like: other_stream, millimetre: 0.1}
  - fan.sample:
      feed: program
      time_us: 500000
      gives: {epoch_label: second, entities: [{name: car}, {name: "Zoë 車", position: [0.6173, 0, -2]}]}
