# A late joiner starts at the last segment but one, with the entities' descriptions, the level, and
# game data from the last key.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
key_every: 7
steps:
  - early.open: {role: spectator, segments: true}
  - early.subscribe: &all {feed: main, entities: true, level: true, game_data: true}
  - early.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.lay_floor: {triangles: 20, corner: [0, -5, 0.25]}
  - game.play: {seconds: [0, 4], rate: 10}
  - early.await: {feeds: {main: {count: 240}}}
  - fan.open: {role: spectator, segments: true}
  - fan.subscribe: *all
  - fan.await: {feeds: {main: {count: 120}}, level: as sent, cameras: [main]}
  - fan.expect_frames: {feed: main, steps: [120, 239], shot: {entity: car, offset: [0, 5, -10]}}
  - fan.sample:
      feed: main
      time_us: 2050000
      gives:
        entities: [{id: "1", name: car, position: [20.5, 0, 0]}]
        game_data:
          - {time_us: 1400000, data: ff000000000e, key: true, restart: true}
          - {time_us: 1500000, restart: false}
          - {}
          - {}
          - {}
          - {}
          - {time_us: 2000000, restart: false}
        next_game_data: {time_us: 2100000, key: true, restart: false}
