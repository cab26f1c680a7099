/// What a type's metadata says about it. This is the only code that reads metadata, whose layout is part of the
/// stable ABI.
struct Reflection {
  let isEnum: Bool
  let isStruct: Bool
  /// Every value of an enum with no payloads; otherwise empty.
  let cases: [Any]

  init(_ type: Any.Type) {
    isEnum = Self.kind(of: type) == Self.enumKind
    isStruct = Self.kind(of: type) == Self.structKind
    func listCases<Subject>(_: Subject.Type) -> [Any] { Self.cases(of: Subject.self) }
    cases = isEnum ? _openExistential(type, do: listCases) : []
  }

  static func isGenericStruct(_ type: Any.Type) -> Bool {
    kind(of: type) == structKind && descriptor(of: type).load(as: UInt32.self) & 0x80 != 0
  }

  private static var structKind: Int { 0x200 }
  private static var enumKind: Int { 0x201 }

  private static func kind(of type: Any.Type) -> Int {
    unsafeBitCast(type, to: UnsafeRawPointer.self).load(as: Int.self)
  }

  private static func descriptor(of type: Any.Type) -> UnsafeRawPointer {
    let metadata = unsafeBitCast(type, to: UnsafeRawPointer.self)
    let address = metadata.load(fromByteOffset: MemoryLayout<Int>.size, as: UInt.self)
    // Pointer authentication keeps its signature in the top bits on Apple's processors.
    #if arch(arm64) && canImport(Darwin)
      return UnsafeRawPointer(bitPattern: address & 0x0000_7FFF_FFFF_FFFF) ?? metadata
    #else
      return UnsafeRawPointer(bitPattern: address) ?? metadata
    #endif
  }

  private static func cases<Subject>(of type: Subject.Type) -> [Any] {
    let descriptor = descriptor(of: type)
    let payloadCount = descriptor.load(fromByteOffset: 20, as: UInt32.self) & 0xFF_FFFF
    let count = Int(descriptor.load(fromByteOffset: 24, as: UInt32.self))
    guard payloadCount == 0, _isPOD(type) else { return [] }
    // An `@objc` enum stores its raw value, not the number of its case, so it is as wide as its raw type.
    if let raw = type as? any RawRepresentable.Type, let cases = casesOfNarrowRawType(raw) {
      return cases.count == count ? cases : []
    }
    let sizeOfCaseNumber =
      if count <= 1 {
        0
      } else if count <= 256 {
        1
      } else {
        2
      }
    guard MemoryLayout<Subject>.size == sizeOfCaseNumber else { return [] }
    return (0..<count).map { number in
      withUnsafeBytes(of: UInt16(number).littleEndian) { $0.loadUnaligned(as: type) }
    }
  }

  /// Nil unless the raw type is an integer that is as narrow as the number of a case, so that size cannot tell.
  private static func casesOfNarrowRawType<Subject: RawRepresentable>(_ type: Subject.Type) -> [Any]? {
    let width = MemoryLayout<Subject.RawValue>.size
    guard width <= 2, width == MemoryLayout<Subject>.size,
      let integer = Subject.RawValue.self as? any FixedWidthInteger.Type
    else { return nil }
    return (0..<1 << (8 * width)).compactMap { bits in
      (integer.init(truncatingIfNeeded: bits) as? Subject.RawValue).flatMap(Subject.init)
    }
  }
}

/// Whether two errors are one throw, passed on.
func isSameThrow(_ left: any Error, _ right: any Error) -> Bool {
  // Passed as a pair, the boxes are not opened.
  let (one, other) = unsafeBitCast((left, right), to: (UInt, UInt).self)
  return one == other
}
