package render

import tea "charm.land/bubbletea/v2"

// Value is something that takes too long to work out in a frame. It is worked
// out in the background, once for each key. The zero key stands for no value.
type Value[K comparable, V any] struct {
	key   K
	value V
}

// Ready is the message that brings a Value. Update must call it.
type Ready func()

// Want starts the work unless it was begun for this key. Any result for an earlier key is dropped.
func (v *Value[K, V]) Want(key K, work func() V) tea.Cmd {
	if key == v.key {
		return nil
	}
	*v = Value[K, V]{key: key}
	return func() tea.Msg {
		value := work()
		return Ready(func() {
			if key == v.key {
				v.value = value
			}
		})
	}
}

// For returns the value for a key, which is zero until it is ready.
func (v *Value[K, V]) For(key K) (value V) {
	if key == v.key {
		value = v.value
	}
	return value
}
