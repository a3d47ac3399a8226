# Ten poses a second, with both sides of a cut, are drawn at 144 Hz. The rate outlasts a refused
# change and a broken link.
config: |
  cameras = [{ name = "main", follow = {} }, { name = "side", follow.yaw = 90 }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: program, entities: true, max_rate: 10}
  - fan.subscribe: {feed: program, max_rate: 0.5, label: slow}
  - fan.subscribe: {feed: program, batch: 0.6, label: long}
  - fan.flush
  - desk.open: {role: operator}
  - desk.subscribe: {feed: program}
  - desk.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 0.55]}
  - desk.await: {feeds: {program: {count: 34}}}
  - desk.take: {camera: side}
  - desk.flush
  - game.play: {seconds: [0.5667, 1]}
  - fan.await:
      replies: {slow: {kind: error}, long: {kind: error}}
      feeds:
        program:
          ticks: [0, 6, 12, 18, 24, 30, 33, 34, 36, 42, 48, 54, 60]
          cuts: [{tick: 34, camera: side}]
  - fan.draw:
      seconds: [0, 1]
      judges:
        - feed: program
          shots: [{entity: car, offset: [0, 5, -10]}, {entity: car, offset: [-10, 5, 0]}]
  - fan.sample:
      feed: program
      time_us: 525000
      gives: {method: interpolated, camera: main, entities: [{position: [5.25, 0, 0]}]}
  - fan.cut
  - fan.mend
  - fan.await: {state: connected}
  - fan.flush
  - game.play: {seconds: [1.0167, 1.25]}
  - game.end
  - fan.await:
      state: ended
      feeds: {program: {ticks: [0, 6, 12, 18, 24, 30, 33, 34, 36, 42, 48, 54, 60, 61, 66, 72, 75]}}
