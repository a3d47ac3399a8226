# Under a delay, a config takes effect at the time given, or with the epoch that it was sent in.
config: |
  delay = 3
  reconnect_grace = 600
  cameras = [{ name = "main", fly.position = [1, 0, 0] }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: main}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.set_config_at:
      label: timed
      time_us: 500000
      toml: |
        delay = 3
        cameras = [
          { name = "main", tripod = { position = [2, 0, 0], look_at = [2, 0, 9] } },
          { name = "wide", group = {}, framing.foresight = 3 },
        ]
  # Steps then wait for 3 s of foresight, so most of this epoch is unaired when the next begins.
  - game.play: {seconds: [0, 1], rate: 20}
  - game.start_epoch
  - game.set_config:
      label: next_map
      toml: |
        delay = 3
        cameras = [{ name = "main", fly.position = [3, 0, 0] }]
  - game.await: {replies: {timed: {kind: done, tick: 30}, next_map: {kind: done}}}
  - game.play: {seconds: [100, 100.5], rate: 20}
  - fan.await: {feeds: {main: {count: 92, newest: {epoch: 2, position: [3, 0, 0]}}}}
  - fan.sample: {feed: main, time_us: 400000, gives: {epoch: 1, position: [1, 0, 0]}}
  - fan.sample: {feed: main, time_us: 990000, gives: {epoch: 1, position: [2, 0, 0]}}
