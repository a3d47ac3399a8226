#nullable enable
using System;

namespace Camdirector {
  // What came of one GET.
  sealed class HttpAnswer {
    public int Status;  // 0 if none came
    public bool IsProtobuf;
    public byte[] Body = Array.Empty<byte>();
    public string Failure = "";  // why none came
    public bool WorthRetrying = true;

    // The same request may do better later.
    public bool IsPassingFault => Status is 0 or 408 or 429 or >= 500;

    // The server's own reason for a status other than 200, if it gave one.
    public Proto.Error? Refusal {
      get {
        var error = new Proto.Error();
        return Status != 200 && IsProtobuf && WireReader.TryRead(Body, error) ? error : null;
      }
    }

    // What is wrong, for people.
    public string Fault =>
        Status == 0 ? Failure : Refusal?.Message ?? $"the answer has status {Status}";
  }
}
