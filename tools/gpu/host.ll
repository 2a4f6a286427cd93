; What lets a kernel's IR run on the CPU as it would on a GPU. `devices.py` puts in the calls.

@block = global i32 0
@width = global i32 0
@place = global i32 0
@misaligned = global i64 0

define i32 @read.ctaid.x() { %x = load i32, ptr @block  ret i32 %x }
define i32 @read.ntid.x() { %x = load i32, ptr @width  ret i32 %x }
define i32 @read.tid.x() { %x = load i32, ptr @place  ret i32 %x }

; Before each load and store.
define void @check(ptr %pointer, i64 %alignment) {
  %address = ptrtoint ptr %pointer to i64
  %mask = sub i64 %alignment, 1
  %odd = and i64 %address, %mask
  %before = load i64, ptr @misaligned
  %after = or i64 %before, %odd
  store i64 %after, ptr @misaligned
  ret void
}

; In a shift by 64 or more, a GPU shifts all bits out. A CPU takes the count modulo 64.
define i64 @shl(i64 %word, i64 %count) {
  %shifted = shl i64 %word, %count
  %fits = icmp ult i64 %count, 64
  %result = select i1 %fits, i64 %shifted, i64 0
  ret i64 %result
}

define i64 @lshr(i64 %word, i64 %count) {
  %shifted = lshr i64 %word, %count
  %fits = icmp ult i64 %count, 64
  %result = select i1 %fits, i64 %shifted, i64 0
  ret i64 %result
}

define i64 @ashr(i64 %word, i64 %count) {
  %fits = icmp ult i64 %count, 64
  %clamped = select i1 %fits, i64 %count, i64 63
  %result = ashr i64 %word, %clamped
  ret i64 %result
}
