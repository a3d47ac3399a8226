#nullable enable
using System.Collections.Generic;

namespace Camdirector {
  // One table of a pack's numbers. Its rows are counted, then it is decoded, and then its values
  // are read a row at a time.
  sealed class PackTable {
    readonly List<long> _numbers;  // of the whole pack
    readonly int _columns;
    int _first;  // its place in `_numbers`
    int _rows;
    int _read;  // values so far

    public PackTable(List<long> numbers, int columns) => (_numbers, _columns) = (numbers, columns);

    public void CountRow() => ++_rows;

    // Turns its second differences, which start at `first`, into values. Returns where they end.
    public int Decode(int first) {
      int at = _first = first;
      for (int column = 0; column < _columns; ++column) {
        long value = _numbers[at++], change = 0;
        for (int row = 1; row < _rows; ++row, ++at) {
          change = unchecked(change + _numbers[at]);
          _numbers[at] = value = unchecked(value + change);
        }
      }
      return at;
    }

    // Each of the rest reads the next columns of the row, and goes on to the next row after it.

    public long Integer() {
      (int row, int column) = (_read / _columns, _read % _columns);
      ++_read;
      return _numbers[_first + column * _rows + row];
    }

    public double Number(double step) => Integer() * step;

    public Vec3 Point(double step) => new(Number(step), Number(step), Number(step));

    // The three columns are a stereographic projection of the quaternion.
    public Quat Rotation(double step) {
      (double a, double b, double c) = (Number(step), Number(step), Number(step));
      double s = 2 / (1 + a * a + b * b + c * c);
      return new Quat(s * a, s * b, s * c, s - 1);
    }
  }
}
