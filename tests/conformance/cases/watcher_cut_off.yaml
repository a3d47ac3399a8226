# An operator's command fails while its link is down. When it is back, it has its feeds again, and
# learns of a cut that it missed.
config: |
  cameras = [{ name = "main", follow = {} }, { name = "side", follow.yaw = 90 }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
network: {delay: 0.01, jitter: 0.01}
steps:
  - fan.open: {role: operator}
  - fan.subscribe: {feed: program, label: feed}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - desk.open: {role: operator}
  - desk.subscribe: {feed: program}
  - desk.flush
  - game.play: {seconds: [0, 0.5]}
  - fan.await: {feeds: {program: {count: 31}}, replies: {feed: {kind: done}}}
  - fan.cut
  - fan.take: {camera: main, label: late}
  - fan.expect: {replies: {late: {kind: error, message: {contains: not connected}}}}
  - desk.take: {camera: side}
  - desk.flush
  - game.play: {seconds: [0.5167, 1]}
  - desk.await: {feeds: {program: {count: 61}}}
  - fan.mend
  - fan.await: {state: connected}
  - fan.flush
  - game.play: {seconds: [1.0167, 1.5]}
  - fan.await: {feeds: {program: {count: 61, cuts: [{tick: 61}], newest: {camera: side}}}}
  - fan.sample:
      feed: program
      time_us: 900000
      gives: {method: held, camera: main, position: [6, 5, -10]}
