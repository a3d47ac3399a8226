# A client gives up, with the cause, where retrying cannot help. A peer waits for its session.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["car"], follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
  flag: {id: "2", velocity: [0, 0, 10], rotation: [0, 1, 0, 0]}
network: {delay: 0.01, jitter: 0.01}
steps:
  - typo.open: {role: publisher, config: "dealy = 1"}
  - typo.await: {state: failed, code: invalid, reason: {contains: 'did you mean "delay"'}}
  - typo.flush: {delivered: false}
  - typo.pause: {label: late}
  - typo.expect: {replies: {late: {kind: error, message: {contains: not connected}}}}
  - spaces.open: {role: spectator, session: no spaces}
  - spaces.await: {state: failed, reason: {contains: not a valid session name}}
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: main, entities: true}
  - fan.flush
  - peer.open: {role: peer}
  - peer.spawn
  - peer.play: {seconds: [0, 0.1], rate: 20}
  - peer.await: {state: connecting, code: no_session}
  - game.open: {role: publisher, name: game, unpaced: true}
  - fan.await: {feeds: {main: {count: 7}}}
  # One snapshot had entities with a rotation and without.
  - fan.sample:
      feed: main
      time_us: 70000
      gives:
        entities:
          - {name: car, position: [0.7, 0, 0], rotation: [0, 1, 0, 1]}
          - {name: flag, position: [0, 0, 0.7], rotation: [0, 1, 0, 0]}
  - twin.open: {role: publisher, name: game}
  - game.await: {state: failed, code: replaced}
