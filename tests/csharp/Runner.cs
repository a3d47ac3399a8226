using System;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Camdirector.Tests {
  // Usage: Camdirector.Tests CLASS.METHOD [SERVER...]. A test is a public static method of a class
  // whose name ends in Tests, and takes the HOST:PORT of as many servers as it needs.
  static class Runner {
    static void Main(string[] args) {
      // Whatever depends on the culture breaks under this one.
      var odd = (CultureInfo)CultureInfo.InvariantCulture.Clone();
      (odd.NumberFormat.NumberDecimalSeparator, odd.NumberFormat.NumberGroupSeparator) = (",", ".");
      odd.NumberFormat.NegativeSign = "\u2212";
      CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = odd;

      string[] name = args[0].Split('.');
      MethodInfo test = Type.GetType("Camdirector.Tests." + name[0])!.GetMethod(name[1])!;
      test.Invoke(null, args.Skip(1).ToArray<object>());
      Console.Error.WriteLine("the test passed");
    }
  }
}
