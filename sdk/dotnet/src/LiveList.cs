using System;
using System.Collections;
using System.Collections.Generic;

namespace Seamless
{
    /// <summary>
    /// One of a client's lists, as it is whenever you read it. Each item is a copy, and yours to
    /// keep. <c>foreach</c> and the indexer make no garbage.
    /// </summary>
    public readonly struct LiveList<T> : IReadOnlyList<T> where T : struct
    {
        private readonly Session? session;
        private readonly nuint owner;
        private readonly Reader reader;
        private readonly int? knownCount;

        internal LiveList(Session? session, Reader reader, int owner = 0, nuint? count = null)
        {
            this.session = session;
            this.reader = reader;
            this.owner = (nuint)owner;
            knownCount = (int?)count;
        }

        /// <summary>Null past the end. The owner is the index of what has this list.</summary>
        internal delegate T? Reader(Session session, nuint owner, nuint index);

        public int Count => knownCount ?? SearchForEnd();

        public T this[int index] =>
            Read(index)
            ?? throw new ArgumentOutOfRangeException(nameof(index), index, $"It has {Count}.");

        public Enumerator GetEnumerator() => new(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private T? Read(int index)
        {
            if (session == null || index < 0) return null;
            lock (session) return reader(session, owner, (nuint)index);
        }

        /// <summary>The library gives no length for most of its lists.</summary>
        private int SearchForEnd()
        {
            int step = 1;
            while (Read(step - 1).HasValue) step *= 2;
            int count = 0;
            while ((step /= 2) > 0) count += Read(count + step - 1).HasValue ? step : 0;
            return count;
        }

        public struct Enumerator : IEnumerator<T>
        {
            private readonly LiveList<T> list;
            private int next;

            internal Enumerator(LiveList<T> list) : this() => this.list = list;

            public T Current { get; private set; }

            readonly object IEnumerator.Current => Current;

            public bool MoveNext()
            {
                if (list.Read(next) is not T item) return false;
                Current = item;
                next++;
                return true;
            }

            public void Reset() => next = 0;

            public readonly void Dispose() { }
        }
    }
}
