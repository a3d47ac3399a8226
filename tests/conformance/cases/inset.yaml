# An inset is listed, and is worth showing only round a kill that program misses.
config: |
  delay = 4
  cameras = [{ name = "wide", group = {} }]
  outputs = [
    { name = "program", director.targets.names = ["ann"] },
    { name = "other" },
    { name = "corner", director = { complements = "program", targets.names = ["bo"], events = [{ kind = "kill", importance = 1 }] } },
  ]
entities:
  ann: {id: "1"}
  bo: {id: "2", start: [500, 0, 0]}
steps:
  - crew.open: {role: crew}
  - crew.subscribe: {feed: program}
  - crew.subscribe: {feed: corner}
  - crew.flush
  - game.open: {role: publisher, unpaced: true}
  - game.spawn
  - game.play: {seconds: [0, 6], rate: 10}
  - crew.await:
      insets: [corner]
      feeds: {corner: {newest: {time_us: 2000000, worth_showing: false}}}
  - game.play: {seconds: [6.1, 8], rate: 10}
  - game.event: {time_us: 8050000, kind: kill, subject: "2"}
  - game.play: {seconds: [8.1, 12], rate: 10}
  - crew.await:
      feeds:
        program: {newest: {time_us: 8000000, subject: "1", worth_showing: false}}
        corner: {newest: {time_us: 8000000, subject: "2", worth_showing: true}}
  - crew.sample: {feed: corner, time_us: 7990000, gives: {worth_showing: true}}
  - game.play: {seconds: [12.1, 16], rate: 10}
  - crew.await: {feeds: {corner: {newest: {time_us: 12000000, worth_showing: false}}}}
