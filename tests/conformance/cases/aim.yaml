# A first-person camera is at an entity's eyes, looks along its aim, and says not to draw it.
config: |
  reconnect_grace = 600
  cameras = [
    { name = "ann", targets.names = ["ann"], first_person = {} },
    { name = "bo", targets.names = ["bo"], first_person = {} },
    { name = "cockpit", targets.names = ["car"], first_person.offset = [0, 1, 0.5] },
  ]
entities:
  car: {id: "1", start: [0, 0, 50], rotation: [0, 0, 0, 1]}
  # Her body faces forward, and she looks 60° down.
  ann:
    id: "18446744073709551615"
    eye_height: 1.25
    velocity: [10, 0, 0]
    rotation: [0, 0, 0, 1]
    aim: &down [0.5, 0, 0, 0.8660254]
  # He has no rotation, so he goes in another message than she does.
  bo: {id: "3", start: [0, 0, 20], aim: &right [0, 0.70710678, 0, 0.70710678]}
steps:
  - fan.open: {role: spectator}
  - fan.subscribe: {feed: ann, entities: true}
  - fan.subscribe: {feed: bo}
  - fan.subscribe: {feed: cockpit}
  - fan.flush
  - crew.open: {role: crew, axes: unreal}
  - crew.subscribe: {feed: ann, entities: true}
  - crew.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 0.2]}
  - fan.await:
      feeds:
        ann: {count: 13, newest: {hidden: "18446744073709551615", worth_showing: false}}
        bo: {count: 13, newest: &bo {position: [0, 1.6, 20], rotation: *right, hidden: "3"}}
        cockpit: {count: 13, newest: {position: [0, 1, 50.5], hidden: "0"}}
  - fan.sample:
      feed: ann
      time_us: 105000
      gives:
        position: [1.05, 1.25, 0]
        rotation: *down
        hidden: "18446744073709551615"
        entities: [{eye_height: null}, {eye_height: null}, {eye_height: 1.25, rotation: [0, 0, 0, 1]}]
  - crew.await: {feeds: {ann: {count: 13}}}
  - crew.sample:
      feed: ann
      time_us: 100000
      gives: {entities: [{eye_height: null}, {eye_height: null}, {eye_height: 125}]}
  # A new server knows bo's aim only if the publisher tells it again, since he is at rest.
  - game.cut
  - fan.cut
  - crew.close
  - server.restart
  - fan.mend
  - fan.flush
  - game.mend
  - game.flush
  - game.play: {seconds: [0.2167, 0.5], names: [ann]}
  - fan.await:
      feeds:
        ann: {newest: {time_us: 500000, position: [5, 1.25, 0], rotation: *down}}
        bo: {newest: {<<: *bo, time_us: 500000}}
