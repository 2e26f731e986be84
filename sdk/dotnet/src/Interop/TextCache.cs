using System;
using System.Collections.Generic;
using System.Text;

namespace Seamless
{
    /// <summary>A copy of the library's bytes, which never changes.</summary>
    internal sealed class CachedText
    {
        private string? text;

        public CachedText(byte[] bytes) => Bytes = bytes;

        public byte[] Bytes { get; }

        public string Text => text ??= Encoding.UTF8.GetString(Bytes);
    }

    /// <summary>Copies each text once, so that reading it again makes no garbage.</summary>
    internal sealed class TextCache
    {
        private const int Capacity = 1 << 20;
        private const int CostOfEntry = 64;

        private readonly Dictionary<ulong, CachedText> byHash = new();
        private int used;

        public CachedText Find(ReadOnlySpan<byte> bytes)
        {
            ulong hash = Fnv1a(bytes);
            if (byHash.TryGetValue(hash, out CachedText? known) && bytes.SequenceEqual(known.Bytes))
                return known;
            if (used > Capacity)
            {
                byHash.Clear();
                used = 0;
            }
            used += CostOfEntry + bytes.Length;
            return byHash[hash] = new CachedText(bytes.ToArray());
        }

        private static ulong Fnv1a(ReadOnlySpan<byte> bytes)
        {
            ulong hash = 14695981039346656037;
            foreach (byte each in bytes) hash = unchecked((hash ^ each) * 1099511628211);
            return hash;
        }
    }
}
