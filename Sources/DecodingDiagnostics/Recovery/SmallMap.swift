/// A dictionary that is a short list until it grows, as most initializers make only a few reads.
struct SmallMap<Key: Hashable, Value> {
  private var list: [(key: Key, value: Value)] = []
  private var overflow: [Key: Value] = [:]

  subscript(key: Key) -> Value? {
    get {
      for index in list.indices where list[index].key == key { return list[index].value }
      return overflow.isEmpty ? nil : overflow[key]
    }
    set {
      guard let newValue else { return }
      if let index = list.firstIndex(where: { $0.key == key }) {
        list[index].value = newValue
      } else if list.count < 16 {
        list.reserveCapacity(8)
        list.append((key, newValue))
      } else {
        overflow[key] = newValue
      }
    }
  }
}
