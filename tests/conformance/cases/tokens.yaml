# A client asks for a token at each connect, and a refusal has its code.
secret: first
steps:
  - stranger.open: {role: spectator}
  - stranger.await: {state: failed, code: unauthorized}
  - upstart.open: {role: operator, token_for: spectator}
  - upstart.await: {state: failed, code: forbidden}
  - fan.open: {role: spectator, token_for: spectator}
  - fan.await: {state: connected, code: null}
  - fan.cut
  - server.restart: {secret: second}
  - fan.set_token: {token_for: spectator}
  - fan.mend
  - fan.await: {state: connected}
