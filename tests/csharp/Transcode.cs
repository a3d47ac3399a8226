using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Text;
using Newtonsoft.Json.Linq;

namespace Camdirector.Tests {
  // Lets tests write and read messages in JSON. It runs transcode.py, so that the bytes are made
  // and understood by code that shares nothing with the SDK. Each call starts a process.
  static class Transcode {
    // From the server's messages, in JSON with ' for ".
    public static byte[][] ToBinary(IEnumerable<string> messages) =>
        Run("to_binary", messages.Select(json => json.Replace('\'', '"').Replace('\n', ' ')))
            .Select(Convert.FromBase64String).ToArray();

    public static byte[] ToBinary(string message) => ToBinary(new[] { message })[0];

    // From a client's messages.
    public static List<JToken> ToJson(IEnumerable<byte[]> messages) =>
        Run("to_json", messages.Select(bytes => Convert.ToBase64String(bytes)))
            .Select(JToken.Parse).ToList();

    // conftest.py sets the two variables.
    static string[] Run(string direction, IEnumerable<string> lines) {
      string python = Environment.GetEnvironmentVariable("TRANSCODE_PYTHON")!;
      string script = Environment.GetEnvironmentVariable("TRANSCODE_SCRIPT")!;
      using Process process = Process.Start(new ProcessStartInfo {
        FileName = python, Arguments = $"-B \"{script}\" {direction}", UseShellExecute = false,
        RedirectStandardInput = true, RedirectStandardOutput = true,
      });
      byte[] input = Encoding.UTF8.GetBytes(string.Join("\n", lines));
      process.StandardInput.BaseStream.Write(input, 0, input.Length);
      process.StandardInput.Close();
      string output = process.StandardOutput.ReadToEnd();
      process.WaitForExit();
      Check.Equal(process.ExitCode, 0);
      return output.Split('\n', StringSplitOptions.RemoveEmptyEntries);
    }
  }
}
