# A mouse turn shows in the very next sample, within the rig's limits, and only once.
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", targets.names = ["car"], follow = {} }]
entities:
  car: {id: "1"}
network: {delay: 0.01, jitter: 0.01}
steps:
  - fan.open: {role: spectator}
  - fan.open_camera: {name: mine, toml: "orbit = {}"}
  - fan.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 0.5]}
  - fan.await: {feeds: {mine: {count: 31, newest: {position: [0, 2.0353, -3.8637]}}}}
  - fan.steer: {camera: mine, turn_yaw: 90, turn_pitch: 80}
  - fan.sample: &turned
      feed: mine
      time_us: 405000
      gives: {position: [-2, 4.4641, 0], rotation: [0.353553, 0.612372, -0.353553, 0.612372]}
  - fan.flush
  - game.play: {seconds: [0.5167, 1]}
  - fan.await: {feeds: {mine: {count: 61, newest: {position: [-2, 4.4641, 0]}}}}
  - fan.sample: *turned
  - fan.sample: {<<: *turned, time_us: 508000}
  - fan.sample: {<<: *turned, time_us: 905000}
