#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Camdirector.Unity {
  /// <summary>
  /// A component with a connection. It connects at its first update or when its Client is first
  /// used, so a script can set these in Awake or Start, and it closes when it is disabled.
  /// </summary>
  public abstract class SessionBehaviour : MonoBehaviour {
    [Tooltip("The server's --http address: HOST:PORT, or wss://HOST:PORT for TLS.")]
    public string Server = "127.0.0.1:7711";

    [Tooltip("The match's name: up to 64 letters, digits, _ and -.")]
    public string Session = "game";

    [Tooltip("Sets Application.runInBackground as it connects, so that a click into another " +
             "window, such as camdirector's console, does not pause the game.")]
    public bool RunsInBackground = true;

    LinkState _reportedState;
    bool _reportedTrouble;

    /// <summary>Asked at each connect, not on the main thread.</summary>
    public Func<string>? Token { get; set; }

    /// <summary>Seconds on the clock that the game server and its clients share.</summary>
    public Func<double>? Clock { get; set; }

    /// <summary>Each answer, error and warning. The last two are logged as well.</summary>
    public event Action<Reply>? Replied;

    private protected Options NewOptions() {
      if (RunsInBackground) Application.runInBackground = true;
      (_reportedState, _reportedTrouble) = (LinkState.Connecting, false);
      return new() { Server = Server, Session = Session, Axes = Axes.Unity, Token = Token };
    }

    // Logs each outage once, however often the client retries.
    private protected void Report(LinkStatus status, List<Reply> replies) {
      _reportedTrouble &= status.State == _reportedState;
      _reportedState = status.State;
      if (!_reportedTrouble && status.Reason.Length > 0 && status.State != LinkState.Ended) {
        _reportedTrouble = true;
        Log(status.State == LinkState.Failed, status.Reason);
      }
      foreach (Reply reply in replies) {
        // Once the link is final, every request fails for the reason that has been logged.
        bool isNews = reply.Code != Code.None || reply.Kind == ReplyKind.Warning ||
                      status.State is not (LinkState.Failed or LinkState.Ended);
        if (isNews && reply.Kind != ReplyKind.Done) {
          Log(reply.Kind == ReplyKind.Error, reply.Message);
        }
        Replied?.Invoke(reply);
      }
    }

    void Log(bool isError, string message) {
      if (isError) Debug.LogError("camdirector: " + message, this);
      else Debug.LogWarning("camdirector: " + message, this);
    }
  }
}
