using System;
using System.Collections;
using System.Collections.Generic;
using System.Numerics;

namespace Seamless
{
    /// <summary>The corners of a convex polygon, counter-clockwise. It has up to eight.</summary>
    public unsafe struct Polygon : IReadOnlyList<Vector2>
    {
        private const int Capacity = 8;

        private fixed float xs[Capacity];
        private fixed float ys[Capacity];

        internal Polygon(uint count, float* x, float* y)
        {
            Count = (int)Math.Min(count, Capacity);
            for (int i = 0; i < Count; i++) (xs[i], ys[i]) = (x[i], y[i]);
        }

        public int Count { get; }

        public readonly Vector2 this[int index] =>
            index >= 0 && index < Count
                ? new Vector2(xs[index], ys[index])
                : throw new ArgumentOutOfRangeException(nameof(index), index, $"It has {Count}.");

        public readonly Enumerator GetEnumerator() => new(this);

        readonly IEnumerator<Vector2> IEnumerable<Vector2>.GetEnumerator() => GetEnumerator();

        readonly IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<Vector2>
        {
            private readonly Polygon polygon;
            private int index;

            internal Enumerator(Polygon polygon) => (this.polygon, index) = (polygon, -1);

            public readonly Vector2 Current => polygon[index];

            readonly object IEnumerator.Current => Current;

            public bool MoveNext() => ++index < polygon.Count;

            public void Reset() => index = -1;

            public readonly void Dispose() { }
        }
    }
}
