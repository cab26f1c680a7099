/// What the Swift runtime knows about a type. This is the only code that reads its metadata, whose layout
/// is part of the stable ABI.
struct Reflection {
  struct Field {
    let name: String
    let type: Any.Type
    /// Nil unless the type is an optional.
    let wrapped: Any.Type?
  }

  let isEnum: Bool
  /// Every value of an enum with no payloads; otherwise empty.
  let cases: [Any]
  /// The stored properties, with those of superclasses.
  let fields: [Field]

  init(_ type: Any.Type) {
    isEnum = Self.kind(of: type) == Self.enumKind
    func listCases<Subject>(_: Subject.Type) -> [Any] { Self.cases(of: Subject.self) }
    cases = isEnum ? _openExistential(type, do: listCases) : []
    fields = isEnum ? [] : (0..<fieldCount(type)).map { Self.field(of: type, at: $0) }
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
    // An `@objc` enum stores its raw value, not the number of its case, and is wider than this.
    let size = count <= 1 ? 0 : count <= 256 ? 1 : 2
    guard payloadCount == 0, MemoryLayout<Subject>.size == size, _isPOD(type) else { return [] }
    let values = (0..<count).map { tag in withUnsafeBytes(of: UInt16(tag).littleEndian) { $0.loadUnaligned(as: type) } }
    // A one-byte `@objc` enum would pass the test of size, but not this one.
    return values.indices.allSatisfy { caseName(values[$0]) != nil } ? values : []
  }

  private static func field(of type: Any.Type, at index: Int) -> Field {
    var description = FieldDescription()
    let fieldType = describeField(type, index, &description)
    defer { description.release?(description.name) }
    return Field(
      name: description.name.map { String(cString: $0) } ?? "", type: fieldType,
      wrapped: (fieldType as? any OptionalType.Type)?.wrapped)
  }
}

/// Whether two errors are one throw, passed on.
func isSameThrow(_ left: any Error, _ right: any Error) -> Bool {
  // Passed as a pair, the boxes are not opened.
  let (one, other) = unsafeBitCast((left, right), to: (UInt, UInt).self)
  return one == other
}

private struct FieldDescription {
  var name: UnsafePointer<CChar>?
  var release: (@convention(c) (UnsafePointer<CChar>?) -> Void)?
  var flags: (UInt64, UInt64) = (0, 0)
}

@_silgen_name("swift_reflectionMirror_recursiveCount")
private func fieldCount(_ type: Any.Type) -> Int

@_silgen_name("swift_reflectionMirror_recursiveChildMetadata")
private func describeField(_ type: Any.Type, _ index: Int, _ description: UnsafeMutablePointer<FieldDescription>)
  -> Any.Type

@_silgen_name("swift_EnumCaseName")
private func caseName<Subject>(_ value: Subject) -> UnsafePointer<CChar>?
