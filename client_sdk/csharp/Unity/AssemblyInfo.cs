using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Camdirector.Tests")]
