# While the game is paused, sampling goes by tick, so a flown camera still moves.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["car"], follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
network: {delay: 0.01, jitter: 0.01}
steps:
  - fan.open: {role: spectator}
  - fan.open_camera: {name: mine, toml: "fly = {}"}
  - fan.flush
  - game.open: {role: publisher}
  - game.spawn
  - game.play: {seconds: [0, 0.3], rate: 20}
  - game.pause: {label: pause}
  - game.await: {replies: {pause: {kind: done}}}
  - fan.await: {feeds: {mine: {newest: {state: paused, time_us: 300000, position: [0, 0, 0]}}}}
  - fan.steer: {camera: mine, move_y: 1}
  - fan.sample:
      feed: mine
      time_us: 9000000
      eventually: true
      gives: {state: paused, method: interpolated, time_us: 300000, position: [0, {above: 0}, 0]}
  - fan.sample: {feed: mine, time_us: 105000, gives: {state: live, position: [0, 0, 0]}}
  - game.resume
  - game.play: {seconds: [0.35, 0.5], rate: 20}
  - fan.await: {feeds: {mine: {newest: {time_us: 500000}}}}
