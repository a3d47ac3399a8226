# A publisher whose link breaks loses nothing and repeats nothing.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["car"], follow = {} }]
entities:
  car: {id: "1", circle: {radius: 5, speed: 10}}
network: {delay: 0.01, jitter: 0.01}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: main, events: true}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.flush
  # The server gets these, but its acks and answers are lost.
  - game.deafen
  - game.put_camera: {toml: "name = 'added'\nchase = {}", label: unheard}
  - game.event: {time_us: 100000, kind: heard, subject: "1"}
  - game.play: {seconds: [0, 0.5]}
  - fan.await: {feeds: {main: {count: 31}}}
  - game.cut
  # It does not get these until the link is back.
  - game.event: {time_us: 600000, kind: kept, subject: "1"}
  - game.play: {seconds: [0.5167, 1]}
  - game.flush: {delivered: false}
  - game.mend
  - game.flush
  - game.expect: {replies: {unheard: {kind: error, message: {contains: has the command}}}}
  # These are cut off on their way.
  - game.play: {seconds: [1.0167, 1.5]}
  - game.cut
  - game.mend
  - fan.await: {feeds: {main: {newest: {time_us: 1500000}}}}
  - fan.expect:
      events: [{kind: heard}, {kind: kept}]
      cameras: [main, added]
      feeds: {main: {cuts: []}}
  - fan.expect_frames: {feed: main, steps: [0, 90], shot: {entity: car, offset: [0, 5, -10]}}
