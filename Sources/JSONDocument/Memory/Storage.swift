import Foundation

/// A growable run of plain values. Unlike `Array` it has no reference count or bounds checks, and it
/// grows with `realloc`, which moves large blocks without copying them. Its owner calls `release` once.
@usableFromInline
package struct Storage<Element: BitwiseCopyable> {
  @usableFromInline var base: UnsafeMutablePointer<Element>
  @usableFromInline var capacity: Int
  @usableFromInline package var count: Int = 0

  package init(capacity: Int) {
    self.capacity = max(capacity, 1)
    base = Self.prepared(malloc(self.capacity * MemoryLayout<Element>.stride), capacity: self.capacity)
  }

  /// The system supplies zeroed pages on first use, so a sparsely used table costs little.
  package init(zeroes count: Int) {
    capacity = max(count, 1)
    base = Self.prepared(calloc(capacity, MemoryLayout<Element>.stride), capacity: capacity)
    self.count = count
  }

  @inlinable @inline(__always)
  package subscript(index: Int) -> Element {
    unsafeAddress {
      assert(index >= 0 && index < capacity)
      return UnsafePointer(base + index)
    }
    nonmutating unsafeMutableAddress {
      assert(index >= 0 && index < capacity)
      return base + index
    }
  }

  @inlinable @inline(__always)
  package mutating func append(_ element: Element) {
    if _slowPath(count == capacity) { reserve(count + 1) }
    base[count] = element
    count &+= 1
  }

  @inlinable @inline(__always)
  package mutating func reserve(_ needed: Int) {
    guard needed > capacity else { return }
    capacity = max(needed, capacity + capacity / 2)
    base = Self.resized(base, to: capacity)
  }

  package func release() { free(base) }

  @usableFromInline @inline(never)
  static func resized(_ base: UnsafeMutablePointer<Element>, to capacity: Int) -> UnsafeMutablePointer<Element> {
    prepared(realloc(base, capacity * MemoryLayout<Element>.stride), capacity: capacity)
  }

  private static func prepared(_ memory: UnsafeMutableRawPointer?, capacity: Int) -> UnsafeMutablePointer<Element> {
    guard let memory else {
      OutOfMemory.handler()
    }
    #if os(Linux)
      // Faulting in small pages takes as long as scanning the text that fills them.
      let size = capacity * MemoryLayout<Element>.stride
      if size >= 1 << 22 {
        let slack = Int(bitPattern: memory) % Int(getpagesize())
        madvise(memory - slack, size + slack + 16, MADV_HUGEPAGE)
      }
    #endif
    return memory.assumingMemoryBound(to: Element.self)
  }
}

extension Storage {
  /// A copy of the elements.
  package var array: [Element] { Array(UnsafeBufferPointer(start: base, count: count)) }
}

package enum OutOfMemory {
  /// Replaced once at start-up by a program that can say it better than a trap does.
  nonisolated(unsafe) package static var handler: () -> Never = { fatalError("Out of memory") }
}
