# A stream that comes in packs has every frame of a plain one, and all of them before the end.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", follow = {} }, { name = "side", follow.yaw = 90 }]
entities:
  car: {id: "1", circle: {radius: 20, speed: 30}}
key_every: 4
network: {delay: 0.005, jitter: 0.005}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: main, entities: true, events: true, game_data: true, batch: 0.1, packed: true}
  - fan.subscribe: {feed: side, batch: 0.1}
  - fan.flush
  - plain.open: {role: spectator}
  - plain.subscribe: {feed: main, entities: true, events: true, game_data: true}
  - plain.subscribe: {feed: side}
  - plain.flush
  - game.open: {role: publisher}  # an unpaced session has no batches
  - game.spawn
  - game.event: {time_us: 500000, kind: lap, subject: "1"}
  - game.play: {seconds: [0, 1], rate: 10}
  - fan.await: {feeds: {main: {newest: {time_us: {above: 800000}}}}}
  - game.end
  - plain.await: {state: ended}
  - fan.await: {state: ended, code: session_ended, packs: true, events: [{time_us: 500000}]}
  - fan.expect_same: {like: plain, feed: main, samples_us: [550000, 775000]}
  - fan.expect_same: {like: plain, feed: side}
