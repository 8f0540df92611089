function on_touch(other, contact)
    print(other.name, contact.normal.y < 0, contact.impulse > 100) --> floor true true
    on_touch = nil
end
