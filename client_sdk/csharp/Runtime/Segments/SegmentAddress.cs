#nullable enable
using System;
using System.Linq;

namespace Camdirector {
  // Where Options.Segments points, and the paths and addresses that are made from the options.
  sealed class SegmentAddress {
    readonly string _session;
    readonly Axes _axes;

    public SegmentAddress(Options options) =>
        (Text, _session, _axes) = (options.Segments, options.Session, options.Axes);

    // As it was given.
    public string Text { get; }

    public bool IsValid =>
        (Text.StartsWith("http://", StringComparison.Ordinal) ||
         Text.StartsWith("https://", StringComparison.Ordinal)) &&
        Text.All(c => IsPrintable(c) && c is not ('?' or '#' or '@')) &&
        Uri.TryCreate(Text, UriKind.Absolute, out _);

    // What cannot stand in a request is replaced, so that the server refuses it and says why.
    public static string Safe(string text, string alsoReplaced = "") => new(text.Select(
        c => IsPrintable(c) && !alsoReplaced.Contains(c, StringComparison.Ordinal) ? c : '~')
        .ToArray());

    public string ListPath(Proto.Subscribe request) =>
        $"/v1/sessions/{AsName(_session)}/feeds/{AsName(request.Feed)}/segments?format=protobuf" +
        (request.Entities ? "&entities=1" : "") + (request.Events ? "&events=1" : "") +
        (request.Level ? "&level=1" : "") + (request.GameData ? "&game_data=1" : "") +
        (_axes == Axes.Session ? "" : "&axes=" + _axes.ToString().ToLowerInvariant());

    // The slash between the two is always there, so that no path in a file can name another host.
    public Uri UriOf(string path) =>
        new(Text.TrimEnd('/') + "/" + Safe(path, "#\\").TrimStart('/'));

    static bool IsPrintable(char c) => c is > ' ' and <= '~';

    static string AsName(string? name) => string.IsNullOrEmpty(name) ? "~" : Safe(name, "/?#.%");
  }
}
