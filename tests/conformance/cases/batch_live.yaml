# A client with no game clock plays smoothly across a cut, though it is written to twice a second.
config: |
  buffer = 2  # so that a busy runner, which is the game too, does not make the server stand still
  cameras = [{ name = "main", follow = {} }, { name = "side", follow.yaw = 90 }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
network: {delay: 0.01, jitter: 0.01}
steps:
  - desk.open: {role: operator}
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: program, entities: true, batch: 0.5}
  - fan.flush
  - desk.flush
  - game.open: {role: publisher}
  - game.spawn
  - game.play: {seconds: [0, 2.3], rate: 20}
  - fan.await: {feeds: {program: {count: {above: 0}}}}
  - fan.draw_live:
      game: game
      rate: 20
      seconds: 2
      halfway: {desk.take: {camera: side}}
      judges:
        - feed: program
          smooth_for: 1.2
          shots: [{entity: car, offset: [0, 5, -10]}, {entity: car, offset: [-10, 5, 0]}]
