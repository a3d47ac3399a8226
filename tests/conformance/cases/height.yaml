# A height and an origin share reach each watcher in its own unit, and outlast a broken link.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["tank"], follow = {} }]
entities:
  tank: {id: "1", height: 3, origin_share: 0.5, start: [0, 1.5, 0], velocity: [10, 0, 0]}
  soldier: {id: "2", height: 1.8, start: [0, 0, 5]}
  flag: {id: "3", start: [0, 0, 50]}
  lamp: {id: "4", height: 0.25, origin_share: 1, start: [0, 4, 20]}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: main, entities: true}
  - fan.flush
  - crew.open: {role: crew, axes: unreal}
  - crew.subscribe: {feed: main, entities: true}
  - crew.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn: {names: [tank, soldier, flag]}
  - game.play: {seconds: [0, 0.2], names: [tank, soldier, flag]}
  - fan.await: {feeds: {main: {count: 13}}}
  # The stream has the tank's origin, and the camera is 5 m above its feet.
  - fan.sample:
      feed: main
      time_us: 100000
      gives:
        position: [1, 5, -10]
        entities:
          - &tank {name: tank, height: 3, origin_share: 0.5, position: [1, 1.5, 0]}
          - &soldier {name: soldier, height: 1.8, origin_share: 0}
          - &flag {name: flag, height: null, origin_share: 0}
  - crew.await: {feeds: {main: {count: 13}}}
  - crew.sample:
      feed: main
      time_us: 100000
      gives:
        entities:
          - {height: 300, origin_share: 0.5, position: [0, 100, 150]}
          - {height: 180, origin_share: 0}
          - {height: null, origin_share: 0}
  # The lamp's description waits until the link is back.
  - game.cut
  - game.spawn: {names: [lamp]}
  - game.play: {seconds: [0.2167, 0.4]}
  - game.mend
  - game.flush
  - fan.await: {feeds: {main: {count: 25}}}
  - fan.sample:
      feed: main
      time_us: 300000
      gives:
        entities:
          - {<<: *tank, position: [3, 1.5, 0]}
          - *soldier
          - *flag
          - &lamp {name: lamp, height: 0.25, origin_share: 1}
  # A new server knows only what the publisher tells it again.
  - game.cut
  - fan.cut
  - crew.close
  - server.restart
  - fan.mend
  - fan.flush
  - game.mend
  - game.flush
  - game.play: {seconds: [0.4167, 0.7]}
  - fan.await: {feeds: {main: {newest: {time_us: 700000}}}}
  - fan.sample:
      feed: main
      time_us: 600000
      gives:
        position: [6, 5, -10]
        entities: [{<<: *tank, position: [6, 1.5, 0]}, *soldier, *flag, *lamp]
