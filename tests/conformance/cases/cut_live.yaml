# The same in real time, while frames come late, in bursts or not at all.
config: |
  cameras = [{ name = "main", follow = {} }, { name = "side", follow.yaw = 90 }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
network: {delay: 0.03, jitter: 0.03, stall: 0.2, stall_every: 0.7}
steps:
  - desk.open: {role: operator}
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: program}
  - fan.flush
  - desk.flush
  - game.open: {role: publisher}
  - game.spawn
  - game.play: {seconds: [0, 0.3], rate: 20}
  - fan.await: {feeds: {program: {count: {above: 0}}}}
  - fan.draw_live: &live
      game: game
      rate: 20
      behind: 0.2
      seconds: 1.5
      halfway: {desk.take: {camera: side}}
      judges:
        - feed: program
          shots: [{entity: car, offset: [0, 5, -10]}, {entity: car, offset: [-10, 5, 0]}]
  - fan.draw_live:
      <<: *live
      halfway: {desk.take: {camera: main}}
      judges:
        - feed: program
          shots: [{entity: car, offset: [-10, 5, 0]}, {entity: car, offset: [0, 5, -10]}]
