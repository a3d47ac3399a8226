# A client with no game clock plays two feeds smoothly across a cut: one with a pose a second, and
# both in batches. It does again with other options, after a broken link.
config: |
  buffer = 2  # so that a busy runner, which is the game too, does not make the server stand still
  cameras = [{ name = "main", follow = {} }, { name = "side", follow.yaw = 90 }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
network: {delay: 0.01, jitter: 0.01}
steps:
  - desk.open: {role: operator}
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: main, entities: true, batch: 0.5}
  - fan.subscribe: {feed: program, entities: true, max_rate: 1, batch: 0.3}
  - fan.flush
  - desk.flush
  - game.open: {role: publisher}
  - game.spawn
  - game.play: {seconds: [0, 2.3], rate: 20}
  - fan.await: {feeds: {program: {count: {above: 0}}, main: {count: {above: 0}}}}
  - fan.draw_live: &live
      game: game
      rate: 20
      seconds: 3
      halfway: {desk.take: {camera: side}}
      judges:
        - {feed: main, smooth_for: 2, shots: [&main {entity: car, offset: [0, 5, -10]}]}
        - {feed: program, smooth_for: 2, shots: [*main, &side {entity: car, offset: [-10, 5, 0]}]}
  - fan.subscribe: {feed: program, entities: true, max_rate: 3, batch: 0.4, label: change}
  - fan.await: {replies: {change: {kind: done}}}
  - fan.cut
  - fan.mend
  - fan.await: {state: connected}
  - fan.draw_live:
      <<: *live
      seconds: 2
      halfway: {desk.take: {camera: main}}
      judges: [{feed: program, smooth_for: 1.2, shots: [*side, *main]}]
