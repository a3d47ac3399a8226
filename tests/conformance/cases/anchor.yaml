# A client draws a 20 Hz car at 144 Hz, with its clock 50 ms off. With the anchor, the car is
# within 1 pixel of its place at 1920 wide.
config: |
  cameras = [
    { name = "beside", follow = { distance = 8, yaw = 90, height = 1, min_height = 1 } },
    { name = "behind", chase = {} },
    { name = "tripod", tripod.position = [-230, 6, 60], framing.half_life = 0 },
    { name = "aside", tripod.position = [-230, 6, 60], framing.half_life = 0, framing.screen = [
      0.25, 0.25] },
  ]
entities:
  car: {id: "1", circle: {radius: 200, speed: 60}}
network: {delay: 0.03, jitter: 0.03, stall: 0.2, stall_every: 0.7}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: beside}
  - fan.subscribe: {feed: behind}
  - fan.subscribe: {feed: tripod}
  - fan.subscribe: {feed: aside}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 1.3], rate: 20}
  - fan.await: {feeds: {beside: &all {count: 79}, behind: *all, tripod: *all, aside: *all}}
  - fan.draw:
      seconds: [0.1, 1.2]
      judges:
        - &beside {feed: beside, entity: car, rate: 20, clock_error: 0.05,
                   place: [0, 0], within: 1, strays_without: 200}
        # It tilts 10° down from a pivot 2 m above the car and 5.2 m away.
        - &behind {<<: *beside, feed: behind, place: [0, -182.44], strays_without: 50}
        - &tripod {<<: *beside, feed: tripod, strays_without: 10}
        - &aside {<<: *tripod, feed: aside, place: [240, 135]}
  - fan.draw:
      seconds: [0.1, 1.2]
      judges:
        - {<<: *beside, clock_error: -0.05}
        - {<<: *behind, clock_error: -0.05}
        - {<<: *tripod, clock_error: -0.05}
        - {<<: *aside, clock_error: -0.05}
  # Past the newest frame, as in a stall, with the tripod panning at its fastest.
  - fan.draw: {seconds: [1.25, 1.345], judges: [*beside, *behind, *tripod]}
  # A locator that does not know the entity changes nothing.
  - fan.sample:
      feed: beside
      time_us: 0
      anchor: {id: "2", position: [0, 0, 0]}
      gives: {position: [-208, 1, 0]}
