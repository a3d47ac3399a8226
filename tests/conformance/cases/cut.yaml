# A client draws at 144 Hz across a cut. No pose lies between the two shots.
config: |
  cameras = [{ name = "main", follow = {} }, { name = "side", follow.yaw = 90 }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
network: {delay: 0.03, jitter: 0.03, stall: 0.2, stall_every: 0.7}
steps:
  - fan.open: {role: operator}
  - fan.subscribe: {feed: program}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 0.5], rate: 20}
  - fan.await: {feeds: {program: {count: 31}}}
  - fan.take: {camera: side, label: take}
  - fan.flush
  - game.play: {seconds: [0.55, 1], rate: 20}
  - fan.await:
      replies: {take: {kind: done, tick: 31}}
      feeds: {program: {count: 61, cuts: [{tick: 31, camera: side}]}}
  - fan.draw:
      seconds: [0, 1]
      judges:
        - feed: program
          shots: [{entity: car, offset: [0, 5, -10]}, {entity: car, offset: [-10, 5, 0]}]
