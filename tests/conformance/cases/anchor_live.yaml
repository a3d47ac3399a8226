# The 1-pixel case in real time, while frames come late, in bursts or not at all.
config: |
  cameras = [
    { name = "beside", follow = { distance = 8, yaw = 90, height = 1, min_height = 1 } },
    { name = "behind", chase = {} },
    { name = "tripod", tripod.position = [-230, 6, 60], framing.half_life = 0 },
  ]
entities:
  car: {id: "1", circle: {radius: 200, speed: 60}}
network: {delay: 0.03, jitter: 0.03, stall: 0.2, stall_every: 0.7}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: beside}
  - fan.subscribe: {feed: behind}
  - fan.subscribe: {feed: tripod}
  - fan.flush
  - game.open: {role: publisher}
  - game.spawn
  - game.play: {seconds: [0, 0.3], rate: 20}
  - fan.await:
      feeds: {beside: &started {count: {above: 0}}, behind: *started, tripod: *started}
  - fan.draw_live: &live
      game: game
      rate: 20
      behind: 0.25
      seconds: 2
      judges:
        - &beside {feed: beside, entity: car, rate: 20, clock_error: 0.05,
                   place: [0, 0], within: 1, strays_without: 200}
        # It tilts 10° down from a pivot 2 m above the car and 5.2 m away.
        - &behind {<<: *beside, feed: behind, place: [0, -182.44], strays_without: 50}
        - &tripod {<<: *beside, feed: tripod, strays_without: 10}
  - fan.draw_live:
      <<: *live
      judges:
        - {<<: *beside, clock_error: -0.05}
        - {<<: *behind, clock_error: -0.05}
        - {<<: *tripod, clock_error: -0.05, strays_without: 2}
