# After a broken link a watcher restarts from a key, and a publisher's data is whole. A new server
# is told the label again.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
key_every: 5
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: main, game_data: true}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.start_epoch: {epoch_label: dunes}
  - game.spawn
  - game.play: {seconds: [0, 0.1], rate: 10}
  - game.flush
  - game.cut
  - game.play: {seconds: [0.2, 0.3], rate: 10}
  - game.mend
  - fan.await: {feeds: {main: {count: 19}}}
  - fan.sample:
      feed: main
      time_us: 300000
      gives: {game_data: [{restart: true}, {restart: false}, {restart: false}, {time_us: 300000, restart: false}]}
  - fan.cut
  - game.play: {seconds: [0.4, 0.6], rate: 10}
  - game.flush
  - fan.mend
  - fan.await: {state: connected}
  - fan.flush
  - game.play: {seconds: [0.7, 0.7], rate: 10}
  - fan.await: {feeds: {main: {newest: {time_us: 700000}}}}
  - fan.sample:
      feed: main
      time_us: 700000
      gives: {game_data: [{time_us: 500000, restart: true}, {time_us: 600000}, {time_us: 700000}]}
  - game.cut
  - fan.cut
  - server.restart
  - fan.mend
  - fan.await: {state: connected}
  - fan.flush
  - game.mend
  - game.await: {state: connected}
  - game.play: {seconds: [0.8, 1.1], rate: 10}
  - fan.await: {feeds: {main: {newest: {time_us: 1100000, epoch_label: dunes}}}}
  - fan.sample:
      feed: main
      time_us: 1100000
      gives: {game_data: [{time_us: 1000000, restart: true}, {time_us: 1100000}]}
