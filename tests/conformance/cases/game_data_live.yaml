# By its own clock, an SDK plays far enough behind to have the next game data, also in slow motion.
config: |
  buffer = 2  # so that a busy runner, which is the game too, does not make the server stand still
  replay_window = 600
  cameras = [{ name = "main", follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
key_every: 5
network: {delay: 0.01, jitter: 0.01}
steps:
  - fan.open: {role: operator}
  - fan.subscribe: {feed: program, game_data: true}
  - fan.flush
  - game.open: {role: publisher}
  - game.spawn
  - game.play: {seconds: [0, 2.4], rate: 5}
  - fan.await: {feeds: {program: {count: {above: 0}}}}
  - fan.draw_live:
      {game: game, rate: 5, seconds: 4, judges: [{feed: program, smooth_for: 2, game_data: live}]}
  - fan.replay: {from_us: 100000, to_us: 4000000, speed: 0.2}
  - fan.draw_live:
      {game: game, rate: 5, seconds: 2, judges: [{feed: program, smooth_for: 2.5, game_data: replayed}]}
