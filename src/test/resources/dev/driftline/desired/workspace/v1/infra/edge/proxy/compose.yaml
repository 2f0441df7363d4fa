services:
  proxy:
    image: nginx
