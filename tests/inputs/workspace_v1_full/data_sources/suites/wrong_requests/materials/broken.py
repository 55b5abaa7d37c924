    print('hi')
print('bye')
