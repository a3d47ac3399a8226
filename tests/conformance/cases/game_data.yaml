# Samples hand game data over once, up to the instant drawn, with the next one. A late joiner, a
# replay, its end and a new epoch each restart from a key.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
key_every: 5
network: {delay: 0.01, jitter: 0.01}
steps:
  - fan.open: {role: operator}
  - fan.subscribe: {feed: program, game_data: true}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.start_epoch: {epoch_label: "first ü"}
  - game.spawn
  - game.play: {seconds: [0, 1.2], rate: 10}
  - fan.await: {feeds: {program: {count: 73, newest: {epoch_label: "first ü"}}}}
  - fan.sample:
      feed: program
      time_us: 150000
      gives:
        epoch_label: "first ü"
        shown_time_us: 150000
        game_data:
          - {epoch: 1, time_us: 0, data: ff0000000000, key: true, restart: true}
          - {epoch: 1, time_us: 100000, data: ff0000000001, key: false, restart: false}
        next_game_data: {time_us: 200000, data: ff0000000002}
  - fan.sample: {feed: program, time_us: 199000, gives: {game_data: [], next_game_data: {time_us: 200000}}}
  - fan.sample:
      feed: program
      time_us: 500000
      gives:
        game_data: [{time_us: 200000}, {}, {}, {time_us: 500000, key: true, restart: false}]
  - fan.sample: {feed: program, time_us: 1200000, gives: {game_data: [{}, {}, {}, {}, {}, {}, {}], next_game_data: null}}

  - late.open: {role: spectator}
  - late.subscribe: {feed: program, game_data: true}
  - late.flush
  - fan.replay: {from_us: 600000, to_us: 1100000, speed: 1}
  - fan.flush
  - game.play: {seconds: [1.3, 1.4], rate: 10}
  - late.await: {feeds: {program: {count: 12}}}
  - fan.await: {feeds: {program: {count: 85}}}
  - fan.sample:
      feed: program
      time_us: 1250000
      gives:
        shown_time_us: {about: 633333}
        game_data: [{time_us: 500000, key: true, restart: true}, {time_us: 600000}]
        next_game_data: {time_us: 700000}
  - fan.stop_replay
  - fan.flush
  - game.play: {seconds: [1.5, 1.7], rate: 10}
  - fan.await: {feeds: {program: {count: 103}}}
  - fan.sample:
      feed: program
      time_us: 1450000
      gives:
        game_data: [{time_us: 700000}, {time_us: 1000000, restart: true}, {}, {}, {}, {time_us: 1400000}]
        next_game_data: {time_us: 1500000, restart: false}

  # Data that is later than the epoch's last step comes before the next epoch's.
  - game.game_data: {time_us: 1710000, data: "", key: false}
  - game.start_epoch: {epoch_label: second}
  - game.play: {seconds: [50, 50.1], rate: 10}
  - fan.await: {feeds: {program: {count: 110}}}
  - fan.sample:
      feed: program
      time_us: 50000000
      gives:
        epoch_label: second
        game_data:
          - {time_us: 1500000}
          - {time_us: 1600000}
          - {time_us: 1700000}
          - {epoch: 1, time_us: 1710000, data: ""}
          - {epoch: 2, time_us: 50000000, restart: true}
  - late.await: {feeds: {program: {count: 37}}}
  - late.sample: {feed: program, time_us: 1220000, gives: {epoch_label: "first ü", game_data: [{time_us: 500000, restart: true}, {time_us: 600000}]}}
