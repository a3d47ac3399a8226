# Each client works in its own axes. Ids keep all 64 bits, and names all their letters.
config: |
  cameras = [{ name = "main", follow = {} }]
entities:
  "Zoë 車 🚗": {id: "18446744073709551615", velocity: [10, 0, -4]}
steps:
  - fan.open: {role: spectator, axes: unreal}
  - fan.subscribe: {feed: main, entities: true, events: true}
  - fan.flush
  - crew.open: {role: crew, axes: blender}
  - crew.subscribe: {feed: main}
  - crew.flush
  - game.open: {role: publisher, axes: godot, unpaced: true}
  - game.spawn
  - game.event: {time_us: 100000, kind: lap, subject: "18446744073709551615"}
  - game.play: {seconds: [0, 0.5]}
  - fan.await:
      feeds: {main: {count: 31}}
      events: [{time_us: 100000, kind: lap, subject: "18446744073709551615"}]
  - fan.sample:
      feed: main
      time_us: 175000
      gives:
        position: [-930, 175, 500]
        rotation: [0, 0.229753, 0, 0.973249]
        subject: "18446744073709551615"
        entities: [{id: "18446744073709551615", name: "Zoë 車 🚗", position: [70, 175, 0]}]
  - fan.sample:
      feed: main
      time_us: 175000
      anchor: {id: "18446744073709551615", position: [0, 0, 0]}
      gives: {position: [-1000, 0, 500]}
  - crew.await: {feeds: {main: {count: 31}}}
  - crew.sample:
      feed: main
      time_us: 175000
      gives: {position: [1.75, -9.3, 5], rotation: [0.525731, 0, 0, 0.850651], entities: []}
