# A link that goes silent is given up, and made again.
steps:
  - fan.open: {role: spectator}
  - fan.await: {state: connected}
  - fan.deafen
  - fan.await: {state: reconnecting, reason: {contains: does not answer}}
  - fan.cut
  - fan.mend
  - fan.await: {state: connected}
