# The list of segments needs a token.
secret: first
config: |
  reconnect_grace = 600
  cameras = [{ name = "main", follow = {} }]
entities:
  car: {id: "1", velocity: [10, 0, 0]}
steps:
  - stranger.open: {role: spectator, segments: true}
  - stranger.subscribe: {feed: main, label: feed}
  - stranger.await: {state: failed, code: unauthorized}
  - fan.open: {role: spectator, segments: true, token_for: spectator}
  - fan.subscribe: {feed: main}
  - fan.flush
  - game.open: {role: publisher, unpaced: true, token_for: publisher}
  - game.spawn
  - game.play: {seconds: [0, 0.5], rate: 10}
  - game.end
  - fan.await: {state: ended, feeds: {main: {count: 31}}}
  - stranger.expect: {replies: {feed: {kind: error}}, feeds: {main: null}}
