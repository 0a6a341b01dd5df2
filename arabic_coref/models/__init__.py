"""The resolvers and the mention detector, which only wire modules together."""
